/** What an import tells the operator. */
@NullMarked
package dev.plaudit.internal.tools.importer.report;

import org.jspecify.annotations.NullMarked;
