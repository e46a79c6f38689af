/** Sorts more rows than the heap holds. */
@NullMarked
package dev.plaudit.internal.tools.importer.sort;

import org.jspecify.annotations.NullMarked;
