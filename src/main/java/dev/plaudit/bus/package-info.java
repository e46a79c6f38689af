/** How the verticles reach each other, and how other programs reach Plaudit on the event bus. */
@NullMarked
package dev.plaudit.bus;

import org.jspecify.annotations.NullMarked;
