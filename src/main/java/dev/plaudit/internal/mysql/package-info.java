/** A class for each table, with its statements. In a statement, {@code #} stands for the table prefix. */
@NullMarked
package dev.plaudit.internal.mysql;

import org.jspecify.annotations.NullMarked;
