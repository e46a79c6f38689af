package dev.plaudit.internal.tools.importer.source;

import java.util.List;

/**
 * @param place where the operator finds it, such as "line 7"
 * @param cells one for each name
 */
public record Row(String place, List<String> names, List<Cell> cells) {}
