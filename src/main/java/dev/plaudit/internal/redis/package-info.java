/** Every Redis key and script. The Lua files are in the resource folder of the same name. */
@NullMarked
package dev.plaudit.internal.redis;

import org.jspecify.annotations.NullMarked;
