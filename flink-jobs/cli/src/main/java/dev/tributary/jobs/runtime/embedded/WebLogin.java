package dev.tributary.jobs.runtime.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.operators.stage.WebSecret;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.io.network.netty.InboundChannelHandlerFactory;
import org.apache.flink.shaded.netty4.io.netty.buffer.Unpooled;
import org.apache.flink.shaded.netty4.io.netty.channel.Channel;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelFutureListener;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandlerAdapter;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInitializer;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelPipeline;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.DefaultFullHttpResponse;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpHeaderNames;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpHeaders;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpMethod;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpRequest;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpResponse;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpResponseStatus;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpServerCodec;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpVersion;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.QueryStringDecoder;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import org.apache.flink.shaded.netty4.io.netty.util.ReferenceCountUtil;

/**
 * Makes the embedded Flink's REST port read-only, and opens it only to whoever has the address that {@code run} prints.
 *
 * <p>That address holds a secret, which the browser then keeps as a cookie. A page that rebinds its own name to this host
 * has no such cookie. A page on another port of this host has, so requests from other origins are refused too. Flink finds
 * this class as a service.
 */
public final class WebLogin implements InboundChannelHandlerFactory {
    private static final String PARAMETER = "login";

    /** The address that logs in. */
    static URI address(URI rest, Configuration settings) {
        return rest.resolve("/?" + PARAMETER + "=" + settings.get(WebSecret.OPTION));
    }

    @Override
    public int priority() {
        return 0;
    }

    /** Flink would put the guard behind the handler that writes uploads to disk, so it moves ahead of that. */
    @Override
    public Optional<ChannelHandler> createHandler(Configuration settings, Map<String, String> responseHeaders) {
        return settings.getOptional(WebSecret.OPTION).map(secret -> new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                ChannelPipeline pipeline = channel.pipeline();
                pipeline.addAfter(pipeline.context(HttpServerCodec.class).name(), "login", new Guard(secret));
            }
        });
    }

    /** The guard of one connection. */
    private static final class Guard extends ChannelInboundHandlerAdapter {
        private final String secret;
        private boolean closing;

        Guard(String secret) {
            this.secret = secret;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The connection closes whether or not the answer arrives.
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (!closing && message instanceof HttpRequest request) {
                // A browser shares a host's cookies among its ports, and so among the pipelines that run there.
                int port = ((InetSocketAddress) context.channel().localAddress()).getPort();
                ownAnswer(request, "tributary-" + port).ifPresent(answer -> {
                    closing = true;
                    context.writeAndFlush(answer).addListener(ChannelFutureListener.CLOSE);
                });
            }
            if (closing) {
                ReferenceCountUtil.release(message);
            } else {
                context.fireChannelRead(message);
            }
        }

        /** Empty if the request is for Flink to answer. */
        private Optional<HttpResponse> ownAnswer(HttpRequest request, String cookie) {
            QueryStringDecoder query = new QueryStringDecoder(request.uri());
            if (!request.method().equals(HttpMethod.GET)
                    || mayEndTheJob(query.path())
                    || isFromAnotherPage(request.headers())) {
                return Optional.of(
                        answer(HttpResponseStatus.FORBIDDEN, "This port is read-only, and answers no other site."));
            }
            if (query.parameters().getOrDefault(PARAMETER, List.of()).stream().anyMatch(this::isSecret)) {
                return query.rawPath().equals("/") ? Optional.of(logIn(cookie)) : Optional.empty();
            }
            boolean known =
                    ServerCookieDecoder.LAX.decodeAll(request.headers().get(HttpHeaderNames.COOKIE, "")).stream()
                            .anyMatch(each -> each.name().equals(cookie) && isSecret(each.value()));
            return known
                    ? Optional.empty()
                    : Optional.of(answer(
                            HttpResponseStatus.UNAUTHORIZED,
                            "Open the whole address that the run command printed. It is also in tributary.log."));
        }

        /** Flink cancels or stops a job on a GET of {@code yarn-cancel} or {@code yarn-stop}, and decodes a path twice. */
        private static boolean mayEndTheJob(String path) {
            return path.contains("/yarn-") || path.contains("%");
        }

        /** A link from another page may open the UI. A script, an image or a frame there may not. */
        private static boolean isFromAnotherPage(HttpHeaders headers) {
            String origin = headers.get(HttpHeaderNames.ORIGIN);
            return (origin != null && !origin.endsWith("://" + headers.get(HttpHeaderNames.HOST)))
                    || (headers.get("Sec-Fetch-Site", "").endsWith("-site")
                            && !headers.get("Sec-Fetch-Dest", "").equals("document"));
        }

        private boolean isSecret(String given) {
            return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
        }

        private HttpResponse logIn(String cookie) {
            HttpResponse redirect = answer(HttpResponseStatus.SEE_OTHER, "");
            redirect.headers()
                    .set(HttpHeaderNames.SET_COOKIE, cookie + "=" + secret + "; Path=/; HttpOnly; SameSite=Lax")
                    .set(HttpHeaderNames.LOCATION, "/");
            return redirect;
        }

        private static HttpResponse answer(HttpResponseStatus status, String text) {
            byte[] body = text.getBytes(UTF_8);
            HttpResponse response =
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
            response.headers()
                    .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
                    .set(HttpHeaderNames.CONTENT_LENGTH, body.length)
                    .set(HttpHeaderNames.CONNECTION, "close");
            return response;
        }
    }
}
