/** The checks of a history against the log, the API and the tables. */
@NullMarked
package dev.plaudit.chaos.checks;

import org.jspecify.annotations.NullMarked;
