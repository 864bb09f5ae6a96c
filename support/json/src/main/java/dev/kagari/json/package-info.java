/** Values as JSON, and the limits on them. */
package dev.kagari.json;
