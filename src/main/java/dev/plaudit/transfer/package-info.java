/** Import, export and verify, as blocking clients of a running service. They never touch its Redis or MySQL. */
@NullMarked
package dev.plaudit.transfer;

import org.jspecify.annotations.NullMarked;
