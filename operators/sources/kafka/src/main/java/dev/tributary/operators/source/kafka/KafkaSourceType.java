package dev.tributary.operators.source.kafka;

import dev.tributary.operators.source.SourceType;

/** {@code type: kafka}. */
public final class KafkaSourceType extends SourceType {
    public KafkaSourceType() {
        super("kafka", KafkaSpec.KEYS, KafkaSpec::read);
    }
}
