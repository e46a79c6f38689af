/** The processes of a chaos run, and the ways in which they are broken. */
@NullMarked
package dev.plaudit.chaos.failures;

import org.jspecify.annotations.NullMarked;
