/** The node's copy of the summaries that are being read, which stays exact by following the journals. */
@NullMarked
package dev.plaudit.internal.like.copy;

import org.jspecify.annotations.NullMarked;
