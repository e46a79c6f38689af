/** The HTTP verticle. It reaches the stores only through the event bus. */
@NullMarked
package dev.plaudit.internal.http;

import org.jspecify.annotations.NullMarked;
