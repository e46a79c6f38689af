/** Answers that only MySQL has: users' totals and histories, top lists, rankings, series and the log. */
@NullMarked
package dev.plaudit.internal.like.report;

import org.jspecify.annotations.NullMarked;
