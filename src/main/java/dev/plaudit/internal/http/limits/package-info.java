/** Bounds the memory and the time that clients can hold: bodies in flight, unfinished messages and unread answers. */
@NullMarked
package dev.plaudit.internal.http.limits;

import org.jspecify.annotations.NullMarked;
