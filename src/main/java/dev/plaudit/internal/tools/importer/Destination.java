package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.value.Write;

/** Where an import's operations go, in the order of their rows. */
interface Destination {
    void add(String place, Write op);

    void add(String place, ErasedUnlike unlike);

    /** Returns when nothing is left to do for what was added. */
    void finish();
}
