package dev.kagari.web.http;

import dev.kagari.web.view.MediaFolder;
import java.util.List;
import org.eclipse.jetty.http.ByteRange;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Sends the story's media, or the part of a sound that a browser seeks to. */
final class MediaHandler extends Handler.Abstract {
    private final MediaFolder folder;

    MediaHandler(MediaFolder folder) {
        this.folder = folder;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        String name = Request.getPathInContext(request).equals(MediaFolder.PATH)
                ? Request.extractQueryParameters(request).getValue("name")
                : null;
        MediaFolder.Medium medium = name == null ? null : folder.find(name).orElse(null);
        if (medium == null) {
            return false;
        }
        var part = new ByteRange(0, medium.size() - 1);
        if (request.getHeaders().contains(HttpHeader.RANGE)) {
            List<ByteRange> asked =
                    ByteRange.parse(request.getHeaders().getValuesList(HttpHeader.RANGE), medium.size());
            if (asked.isEmpty()) {
                response.getHeaders()
                        .put(HttpHeader.CONTENT_RANGE, ByteRange.toNonSatisfiableHeaderValue(medium.size()));
                SameOriginFilter.refuse(
                        response, callback, HttpStatus.RANGE_NOT_SATISFIABLE_416, "The file has no such part.");
                return true;
            }
            part = asked.get(0);
            response.setStatus(HttpStatus.PARTIAL_CONTENT_206);
            response.getHeaders().put(HttpHeader.CONTENT_RANGE, part.toHeaderValue(medium.size()));
        }
        response.getHeaders()
                // An SVG file that is opened by itself could otherwise run scripts beside the saves.
                .put(
                        SameOriginFilter.POLICY_HEADER,
                        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
                .put(HttpHeader.CACHE_CONTROL, "private, max-age=86400")
                .put(HttpHeader.ACCEPT_RANGES, "bytes")
                .put(HttpHeader.CONTENT_TYPE, medium.type())
                .put(HttpHeader.CONTENT_LENGTH, part.getLength());
        Content.copy(Content.Source.from(medium.file(), part.first(), part.getLength()), response, callback);
        return true;
    }
}
