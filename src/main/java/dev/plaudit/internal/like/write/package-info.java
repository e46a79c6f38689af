/** Runs likes and other writes through the Lua script that decides them. */
@NullMarked
package dev.plaudit.internal.like.write;

import org.jspecify.annotations.NullMarked;
