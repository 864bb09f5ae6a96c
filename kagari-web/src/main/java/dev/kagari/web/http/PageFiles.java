package dev.kagari.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.browser.BrowserConnection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** The page's own files, from this module's resources. */
final class PageFiles extends Handler.Abstract {
    private static final Pattern NAME = Pattern.compile("/[a-z]+\\.(html|js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        String path = Request.getPathInContext(request);
        Matcher name = NAME.matcher(path.equals("/") ? "/index.html" : path);
        Optional<byte[]> content = name.matches() ? read(name.group()) : Optional.empty();
        if (content.isEmpty()) {
            return false;
        }
        if (name.group(1).equals("html") && mayCarryCookies(request)) {
            BrowserCookie.renew(request, response);
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, TYPES.get(name.group(1)) + "; charset=utf-8");
        response.write(true, ByteBuffer.wrap(content.get()), callback);
        return true;
    }

    /** When another site fetches or frames the page, the browser leaves its cookie out, and must not be given a new one. */
    private static boolean mayCarryCookies(Request request) {
        return requireNonNullElse(request.getHeaders().get("Sec-Fetch-Dest"), "document")
                .equals("document");
    }

    private static Optional<byte[]> read(String name) throws IOException {
        if (name.equals("/stores.js")) {
            return Optional.of(BrowserConnection.pageModule().getBytes(UTF_8));
        }
        try (InputStream file = PageFiles.class.getResourceAsStream("/dev/kagari/web/page" + name)) {
            return file == null ? Optional.empty() : Optional.of(file.readAllBytes());
        }
    }
}
