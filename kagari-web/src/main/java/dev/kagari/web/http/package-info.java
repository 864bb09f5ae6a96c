/** The HTTP server: the page, its media, and who may ask for them. */
package dev.kagari.web.http;
