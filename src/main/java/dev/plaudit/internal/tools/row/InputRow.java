package dev.plaudit.internal.tools.row;

import java.util.List;

/**
 * @param location where the operator finds it, such as "line 7"
 * @param cells one for each name
 */
public record InputRow(String location, List<String> names, List<Cell> cells) {}
