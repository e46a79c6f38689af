/** The chaos test: clients, failures all the while, and a check of all that was answered. See docs/chaos.md. */
@NullMarked
package dev.plaudit.chaos;

import org.jspecify.annotations.NullMarked;
