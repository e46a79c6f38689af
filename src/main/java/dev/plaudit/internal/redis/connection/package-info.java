/** Names the keys, and runs scripts on the server that holds their partition. */
@NullMarked
package dev.plaudit.internal.redis.connection;

import org.jspecify.annotations.NullMarked;
