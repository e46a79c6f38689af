/** The HTTP verticle: routes, rights and live sockets. It reaches the stores only through the bus. */
@NullMarked
package dev.plaudit.http;

import org.jspecify.annotations.NullMarked;
