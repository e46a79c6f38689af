package dev.plaudit.internal.tools.row;

import java.util.List;

/**
 * @param location where the operator finds it, such as "line 7"
 * @param cells one for each name
 * @param mayHoldEscapes whether nobody has said what a backslash in its cells means
 */
public record InputRow(String location, List<String> names, List<Cell> cells, boolean mayHoldEscapes) {
    public InputRow(String location, List<String> names, List<Cell> cells) {
        this(location, names, cells, false);
    }
}
