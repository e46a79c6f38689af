/** What the chaos test's clients asked and were told, and the checks of it against the log. */
@NullMarked
package dev.plaudit.chaos.history;

import org.jspecify.annotations.NullMarked;
