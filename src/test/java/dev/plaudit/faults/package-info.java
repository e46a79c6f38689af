/** Redis misbehaves while it is alive. These tests see only what a user and an operator would. */
@NullMarked
package dev.plaudit.faults;

import org.jspecify.annotations.NullMarked;
