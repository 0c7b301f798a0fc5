// RFC 3161: an authority signs a record's digest together with the time, so that its date does not rest on git's.
import { randomBytes, X509Certificate } from "node:crypto";
import { rootCertificates } from "node:tls";
import { Integer, Null, OctetString } from "asn1js";
import {
  AlgorithmIdentifier,
  Certificate,
  id_sha256,
  MessageImprint,
  SignedData,
  TimeStampReq,
  TimeStampResp,
  TSTInfo,
} from "pkijs";
import { sha256 } from "../base/digest.js";
import { messageOf, ToolError } from "../base/errors.js";
import { MEBIBYTE } from "../base/text.js";
import { transport } from "../models/http/transport.js";

const TIME_STAMPING_PURPOSE = "1.3.6.1.5.5.7.3.8";
/** `granted` and `grantedWithMods`. */
const GRANTED = [0, 1];
/** A run's date comes from the user's clock, and is compared with the authority's. */
export const CLOCK_TOLERANCE_MS = 15 * 60 * 1000;

export interface Timestamp {
  time: Date;
  /** The subject of the certificate that signed it. */
  authority: string;
  /** That certificate's SHA-256, by which a reader can recognise it. */
  fingerprint: string;
  /** Whether it descends from a root certificate that Node trusts. Anyone can make an authority of their own. */
  isTrusted: boolean;
  nonce: bigint | undefined;
}

const toNode = (certificate: Certificate): X509Certificate =>
  new X509Certificate(Buffer.from(certificate.toSchema().toBER()));

const wasValid = ({ validFrom, validTo }: X509Certificate, time: Date): boolean =>
  new Date(validFrom) <= time && time <= new Date(validTo);

function descendsFromRoot(signer: X509Certificate, others: X509Certificate[], time: Date): boolean {
  const signed = (issuer: X509Certificate): boolean =>
    issuer.ca && signer.checkIssued(issuer) && signer.verify(issuer.publicKey) && wasValid(issuer, time);
  if (rootCertificates.some((pem) => signed(new X509Certificate(pem)))) return true;
  const issuer = others.find(signed);
  return (
    issuer !== undefined &&
    descendsFromRoot(
      issuer,
      others.filter((other) => other !== issuer),
      time,
    )
  );
}

/** Reads an authority's response, with no network. Throws an Error that says why, unless it vouches for `content`. */
export async function readTimestamp(response: Uint8Array, content: Uint8Array): Promise<Timestamp> {
  const { status, timeStampToken } = TimeStampResp.fromBER(new Uint8Array(response));
  if (!GRANTED.includes(status.status) || !timeStampToken) {
    const words = status.statusStrings?.map((text) => text.valueBlock.value).join(" ");
    throw new Error(`the authority refused, with status ${status.status}${words ? `: ${words}` : ""}`);
  }
  const signed = new SignedData({ schema: timeStampToken.content });
  const info = TSTInfo.fromBER(signed.encapContentInfo.eContent?.getValue() ?? new ArrayBuffer(0));
  const { hashAlgorithm, hashedMessage } = info.messageImprint;
  if (
    hashAlgorithm.algorithmId !== id_sha256 ||
    Buffer.from(hashedMessage.getValue()).toString("hex") !== sha256(content)
  ) {
    throw new Error("it is for other content");
  }
  const { signatureVerified, signerCertificate } = await signed.verify({
    signer: 0,
    data: new Uint8Array(content).buffer,
    extendedMode: true,
  });
  if (!signatureVerified || !signerCertificate) throw new Error("its signature does not hold");
  const signer = toNode(signerCertificate);
  if (!signer.keyUsage?.includes(TIME_STAMPING_PURPOSE) || !wasValid(signer, info.genTime)) {
    throw new Error("its certificate was not valid for time stamping at that time");
  }
  const others = (signed.certificates ?? []).filter((each) => each instanceof Certificate).map(toNode);
  return {
    time: info.genTime,
    authority: signer.subject.replaceAll("\n", ", "),
    fingerprint: sha256(signer.raw),
    isTrusted: descendsFromRoot(signer, others, info.genTime),
    nonce: info.nonce?.toBigInt(),
  };
}

/** Returns the authority's response for a record, once it is checked. The authority sees only the record's digest. */
export async function requestTimestamp(address: string, content: Uint8Array): Promise<Buffer> {
  const nonce = randomBytes(8).readBigUInt64BE();
  const request = new TimeStampReq({
    version: 1,
    messageImprint: new MessageImprint({
      hashAlgorithm: new AlgorithmIdentifier({ algorithmId: id_sha256, algorithmParams: new Null() }),
      hashedMessage: new OctetString({ valueHex: new Uint8Array(Buffer.from(sha256(content), "hex")) }),
    }),
    nonce: Integer.fromBigInt(nonce),
    certReq: true,
  });
  const url = new URL(address);
  try {
    const body = Buffer.from(request.toSchema().toBER());
    const headers = { "content-type": "application/timestamp-query", "content-length": String(body.length) };
    const response = await transport({ url, method: "POST", headers, body }, { timeoutMs: 30_000, bytes: MEBIBYTE });
    if ("cause" in response) throw new Error(response.message);
    if (response.status !== 200) throw new Error(`it answered with HTTP status ${response.status}`);
    const stamp = await readTimestamp(response.body, content);
    if (stamp.nonce !== nonce) throw new Error("it answered another request");
    if (Math.abs(stamp.time.getTime() - Date.now()) > CLOCK_TOLERANCE_MS) {
      throw new Error(`its time is ${stamp.time.toISOString()}, and this machine's clock is far from that`);
    }
    return response.body;
  } catch (error) {
    throw new ToolError(
      `${url.host} gave no usable timestamp: ${messageOf(error).replace(/\.$/, "")}. Nothing was registered. Try again, or change timestamp_url.`,
    );
  }
}
