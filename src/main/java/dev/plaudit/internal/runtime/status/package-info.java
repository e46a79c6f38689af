/** How a node is doing: its metrics, its stores' outages and its failures. */
@NullMarked
package dev.plaudit.internal.runtime.status;

import org.jspecify.annotations.NullMarked;
