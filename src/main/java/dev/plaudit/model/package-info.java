/** Offered: the answers and changes that programs receive, and the one error type. */
@NullMarked
package dev.plaudit.model;

import org.jspecify.annotations.NullMarked;
