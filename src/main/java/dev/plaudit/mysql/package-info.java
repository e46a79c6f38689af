/** Every SQL statement, and the migrations. In a statement, {@code #} stands for the table prefix. */
@NullMarked
package dev.plaudit.mysql;

import org.jspecify.annotations.NullMarked;
