/** The persistence verticle: the checks at startup, and everything that runs on a timer. */
@NullMarked
package dev.plaudit.internal.persistence;

import org.jspecify.annotations.NullMarked;
