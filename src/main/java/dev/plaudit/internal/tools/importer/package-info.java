/** Import, export and verify, as blocking clients of a running service. They never touch its Redis or MySQL. */
@NullMarked
package dev.plaudit.internal.tools.importer;

import org.jspecify.annotations.NullMarked;
