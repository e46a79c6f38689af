/** Limits the work in hand, and slows writers while the flush lags. */
@NullMarked
package dev.plaudit.internal.like.backpressure;

import org.jspecify.annotations.NullMarked;
