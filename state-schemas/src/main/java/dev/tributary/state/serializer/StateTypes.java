package dev.tributary.state.serializer;

import dev.tributary.state.change.Change;
import dev.tributary.state.link.Block;
import dev.tributary.state.link.BlockChange;
import dev.tributary.state.link.BlockedRow;
import dev.tributary.state.link.LinkNode;
import dev.tributary.state.link.LinkStep;
import dev.tributary.state.link.StaleRows;
import dev.tributary.state.row.Member;
import dev.tributary.state.row.Routed;
import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.StoredRow;
import java.util.Map;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** The Flink types of Tributary's records. Each record is immutable, and none needs Kryo. */
public final class StateTypes {
    private static final Map<Class<?>, Codec<?>> BINARY = Map.ofEntries(
            Map.entry(Change.class, new ChangeCodec()),
            Map.entry(Routed.class, new RoutedCodec()),
            Map.entry(RowChange.class, new RowChangeCodec()),
            Map.entry(StoredRow.class, new StoredRowCodec()),
            Map.entry(Member.class, new MemberCodec()),
            Map.entry(BlockedRow.class, new LinkCodecs.OfBlockedRow()),
            Map.entry(Block.class, new LinkCodecs.OfBlock()),
            Map.entry(BlockChange.class, new LinkCodecs.OfBlockChange()),
            Map.entry(LinkStep.class, new LinkCodecs.OfStep()),
            Map.entry(LinkNode.class, new LinkCodecs.OfNode()),
            Map.entry(StaleRows.class, new LinkCodecs.OfStaleRows()));

    private StateTypes() {}

    /** The type of a record or a sealed interface of records: binary if it is sent once a row, else JSON. */
    public static <T> TypeInformation<T> of(Class<T> type) {
        return new RecordType<>(type);
    }

    public static <T> TypeSerializer<T> serializer(Class<T> type) {
        return new RecordSerializer<>(type, codec(type).version());
    }

    @SuppressWarnings("unchecked") // BINARY pairs each class with its own codec
    static <T> Codec<T> codec(Class<T> type) {
        return (Codec<T>) BINARY.getOrDefault(type, new JsonCodec<>(type));
    }

    private static final class RecordType<T> extends TypeInformation<T> {
        private static final long serialVersionUID = 1L;

        private final Class<T> type;

        RecordType(Class<T> type) {
            this.type = type;
        }

        @Override
        public TypeSerializer<T> createSerializer(SerializerConfig config) {
            return serializer(type);
        }

        @Override
        public Class<T> getTypeClass() {
            return type;
        }

        @Override
        public boolean isBasicType() {
            return false;
        }

        @Override
        public boolean isTupleType() {
            return false;
        }

        @Override
        public boolean isKeyType() {
            return false;
        }

        @Override
        public int getArity() {
            return 1;
        }

        @Override
        public int getTotalFields() {
            return 1;
        }

        @Override
        public boolean canEqual(Object other) {
            return other instanceof RecordType<?>;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof RecordType<?> record && type.equals(record.type);
        }

        @Override
        public int hashCode() {
            return type.getName().hashCode();
        }

        @Override
        public String toString() {
            return type.getSimpleName();
        }
    }
}
