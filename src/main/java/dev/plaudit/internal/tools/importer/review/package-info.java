/** Stops an import, before it writes, if its rows suggest that the options would misread them. */
@NullMarked
package dev.plaudit.internal.tools.importer.review;

import org.jspecify.annotations.NullMarked;
