/** The tables that are derived from the log: counts by hour and day, top lists and rankings. */
@NullMarked
package dev.plaudit.internal.mysql.fold;

import org.jspecify.annotations.NullMarked;
