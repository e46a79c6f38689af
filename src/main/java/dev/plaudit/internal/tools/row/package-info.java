/** Rows of named cells, and the CSV form that export writes and import reads. */
@NullMarked
package dev.plaudit.internal.tools.row;

import org.jspecify.annotations.NullMarked;
