/** Removes resources, merges and erases users, and warms the cache. */
@NullMarked
package dev.plaudit.internal.like.admin;

import org.jspecify.annotations.NullMarked;
