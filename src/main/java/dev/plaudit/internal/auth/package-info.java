/** Keys, tokens and guests, and the policy that says who may do what. */
@NullMarked
package dev.plaudit.internal.auth;

import org.jspecify.annotations.NullMarked;
