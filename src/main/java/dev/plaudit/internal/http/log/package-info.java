/** Request ids, clients' addresses, and the log's lines about HTTP requests. */
@NullMarked
package dev.plaudit.internal.http.log;

import org.jspecify.annotations.NullMarked;
