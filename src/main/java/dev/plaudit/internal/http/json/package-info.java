/** Reads request bodies and writes responses as JSON, for REST, sockets and bridges. */
@NullMarked
package dev.plaudit.internal.http.json;

import org.jspecify.annotations.NullMarked;
