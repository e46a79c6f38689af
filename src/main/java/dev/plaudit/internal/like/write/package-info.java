/** Has likes and other writes decided by the rules, and commits them in Redis. */
@NullMarked
package dev.plaudit.internal.like.write;

import org.jspecify.annotations.NullMarked;
