/** Maps columns to the fields of a like, and checks their values. */
@NullMarked
package dev.plaudit.internal.tools.importer.mapping;

import org.jspecify.annotations.NullMarked;
