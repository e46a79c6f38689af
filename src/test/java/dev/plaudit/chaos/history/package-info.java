/** What the clients asked and were told, and what the log says. */
@NullMarked
package dev.plaudit.chaos.history;

import org.jspecify.annotations.NullMarked;
