/** How requests, answers and notifications travel between verticles on the event bus. */
@NullMarked
package dev.plaudit.internal.request.bus;

import org.jspecify.annotations.NullMarked;
