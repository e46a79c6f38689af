package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.value.Write;

/** Where an import's operations go, in the order of their rows. */
interface ImportTarget {
    void add(String location, Write op);

    void add(String location, ErasedUnlike unlike);

    /** Returns when every op that was added has been processed. */
    void finish();
}
