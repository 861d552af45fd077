float4 main(float4x4 model : MODEL) : SV_Position { return model[0]; }
