/** The orders that are derived from the log: rankings, sorts and top lists. */
@NullMarked
package dev.plaudit.internal.mysql.ranking;

import org.jspecify.annotations.NullMarked;
