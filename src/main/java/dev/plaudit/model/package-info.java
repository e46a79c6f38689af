/** What callers ask and are told, the rules their input must meet, and the one error type. */
@NullMarked
package dev.plaudit.model;

import org.jspecify.annotations.NullMarked;
