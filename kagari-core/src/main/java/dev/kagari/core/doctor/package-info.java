/** Verifies and repairs what is stored. Only {@code doctor} reaches it. */
package dev.kagari.core.doctor;
