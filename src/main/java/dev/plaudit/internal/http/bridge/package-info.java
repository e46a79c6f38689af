/** The SockJS and TCP bridges to the event bus. */
@NullMarked
package dev.plaudit.internal.http.bridge;

import org.jspecify.annotations.NullMarked;
