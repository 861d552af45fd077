// Paints white where each number of each matrix arrives in its own row and column.
struct Instance {
    float4x4 model : MODEL;
    row_major float2x3 by_rows : BY_ROWS;
    column_major float2x3 by_columns : BY_COLUMNS;
    float3x2 bones[2] : BONES;
};

struct Corner {
    float4 position : SV_Position;
    float4 color : COLOR;
};

#define CHECK(result, matrix, rows, columns, first) \
    { for (int r = 0; r < rows; r++) for (int c = 0; c < columns; c++) if (matrix[r][c] != first + 10 * r + c) result = 0; }

Corner main(Instance instance, uint index : SV_VertexID) {
    Corner corner;
    corner.position = float4(float2(index << 1 & 2, index & 2) * 2 - 1, 0, 1);
    corner.color = 1;
    CHECK(corner.color.r, instance.model, 4, 4, 0)
    CHECK(corner.color.g, instance.by_rows, 2, 3, 100)
    CHECK(corner.color.b, instance.by_columns, 2, 3, 200)
    CHECK(corner.color.a, instance.bones[0], 3, 2, 300)
    CHECK(corner.color.a, instance.bones[1], 3, 2, 400)
    return corner;
}
