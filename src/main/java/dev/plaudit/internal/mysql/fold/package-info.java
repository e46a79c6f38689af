/** The fold's lock and state, and the counts by hour and day that it derives from the log. */
@NullMarked
package dev.plaudit.internal.mysql.fold;

import org.jspecify.annotations.NullMarked;
