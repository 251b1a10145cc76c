package org.sal.web.pages;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.upload.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.engine.Amounts;
import org.sal.storage.state.Role;

/** Takes files from the browser. They are handed over together, once all of a drop have come. */
final class FileDrop extends Upload {
    private static final long serialVersionUID = 1;
    private static final int MOST_BYTES_IN_MEMORY = 64 << 20;

    private volatile @Nullable String refusal;

    /** Called on the request's thread, with the page unlocked. */
    interface Receiver {
        void take(String name, InputStream content) throws IOException;
    }

    FileDrop(String label, Role needed, Problem problem, Receiver receiver, Runnable whenAllCame) {
        setUploadButton(new Button(label));
        setDropLabel(Parts.span("muted", "or drop here"));
        setUploadHandler(upload -> {
            try {
                Actions.require(needed);
                receiver.take(upload.getFileName(), upload.getInputStream());
            } catch (SalException refused) {
                refusal = refused.getMessage();
            }
        });

        addAllFinishedListener(finished -> {
            clearFileList();
            problem.attempt(() -> {
                String reason = refusal;
                refusal = null;
                whenAllCame.run();
                if (reason != null) {
                    throw new SalException(reason);
                }
            });
        });
    }

    /** For small files, which are kept in memory. */
    static FileDrop ofResources(String label, Role needed, Problem problem, Consumer<List<Resource>> consumer) {
        Queue<Resource> came = new ConcurrentLinkedQueue<>();
        return new FileDrop(
                label,
                needed,
                problem,
                (name, content) -> {
                    byte[] bytes = content.readNBytes(MOST_BYTES_IN_MEMORY + 1);
                    if (bytes.length > MOST_BYTES_IN_MEMORY) {
                        throw new SalException(name + " is larger than " + Amounts.size(MOST_BYTES_IN_MEMORY)
                                + ", which is the limit.");
                    }
                    came.add(new Resource(name, bytes));
                },
                () -> {
                    List<Resource> files = Stream.generate(came::poll)
                            .takeWhile(Objects::nonNull)
                            .toList();
                    if (!files.isEmpty()) {
                        consumer.accept(files);
                    }
                });
    }
}
