/** The binary formats that Java and the Lua scripts share. */
@NullMarked
package dev.plaudit.internal.redis.codec;

import org.jspecify.annotations.NullMarked;
