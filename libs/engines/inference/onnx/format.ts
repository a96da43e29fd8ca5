import protobuf from 'protobufjs';

const { root } = protobuf.parse(
  // The fields of ONNX's file format that we use, under their numbers in the standard.
  `syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5; repeated Value inputs = 11; repeated Value outputs = 12; }
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string op = 4; repeated Attribute attributes = 5; optional string domain = 7; }
  message Attribute { optional string name = 1; optional float float = 2; optional int64 int = 3; optional Graph graph = 6; repeated int64 ints = 8; optional int32 type = 20; }
  message Tensor { repeated int64 dims = 1; optional int32 type = 2; repeated int64 ints = 7 [packed = true]; optional string name = 8; optional bytes raw = 9; repeated Entry external = 13; optional int32 location = 14; }
  message Entry { optional string key = 1; optional string value = 2; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional NoDimensions shape = 2; }
  message NoDimensions {}

  message PublishedModel { optional int64 irVersion = 1; optional PublishedGraph graph = 7; repeated Opset opsets = 8; repeated Entry metadata = 14; }
  message PublishedGraph { repeated bytes nodes = 1; optional string name = 2; repeated bytes constants = 5; repeated Value inputs = 11; repeated Value outputs = 12; }`,
);
const model = root.lookupType('Model');
const published = root.lookupType('PublishedModel');
const tensor = root.lookupType('Tensor');

interface Value {
  name: string;
  type: { tensor: { element: number } };
}

interface PublishedModel {
  opsets: object[];
  graph: { nodes: Uint8Array[]; constants: Uint8Array[]; inputs: Value[]; outputs: Value[] };
  metadata: { key: string; value: string }[];
}

const irVersion = 8;
const read = (file: Uint8Array): PublishedModel => published.decode(file) as unknown as PublishedModel;

export function encodeModel(graph: object): Uint8Array {
  const opsets = [
    { domain: '', version: 17 },
    { domain: 'com.microsoft', version: 1 },
  ];
  return model.encode({ irVersion, opsets, graph }).finish();
}

/** What a publisher has noted in an ONNX file. */
export function metadataOf(file: Uint8Array): Partial<Record<string, string>> {
  return Object.fromEntries(read(file).metadata.map(({ key, value }) => [key, value]));
}

/** A convolutional model that was exported for one picture of one size, without that restriction. */
export function withFreeShapes(file: Uint8Array): Uint8Array {
  const { opsets, graph } = read(file);
  const free = ({ name, type }: Value): Value => ({ name, type: { tensor: { element: type.tensor.element } } });
  // Old exporters list the weights as inputs too, which keeps the runtime from treating them as constants.
  const weights = new Set(graph.constants.map((bytes) => (tensor.decode(bytes) as unknown as Value).name));
  const inputs = graph.inputs.filter(({ name }) => !weights.has(name)).map(free);
  return published
    .encode({ irVersion, opsets, graph: { ...graph, inputs, outputs: graph.outputs.map(free) } })
    .finish();
}
