package org.sal.web.detection;

import org.sal.engine.detection.Detection;
import org.sal.engine.detection.ShelfKind;
import org.sal.storage.folder.DataFolder;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/feeds")
final class FeedRoutes extends ShelfRoutes {
    FeedRoutes(Detection detection, DataFolder store) {
        super(detection.shelf(ShelfKind.FEEDS), store);
    }
}
