import type { ClientOptions } from 'minio';
import { CredentialProvider } from 'minio/dist/esm/CredentialProvider.mjs';
import { Credentials } from 'minio/dist/esm/Credentials.mjs';
import type { Settings } from '../config/settings.js';

const identityVariables = [
  'AWS_WEB_IDENTITY_TOKEN_FILE',
  'AWS_CONTAINER_CREDENTIALS_FULL_URI',
  'AWS_CONTAINER_CREDENTIALS_RELATIVE_URI',
  'AWS_ACCESS_KEY_ID',
  'AWS_PROFILE',
];

/** The AWS SDK's own chain, which covers IRSA and EKS Pod Identity, and renews what is about to expire. */
class AwsIdentity extends CredentialProvider {
  private readonly chain;

  constructor(region: string) {
    super({ accessKey: '', secretKey: '' });
    this.chain = import('@aws-sdk/credential-provider-node').then(({ defaultProvider }) =>
      defaultProvider({ clientConfig: { region } }),
    );
  }

  override async getCredentials(): Promise<Credentials> {
    const { accessKeyId, secretAccessKey, sessionToken } = await (await this.chain)();
    return new Credentials({ accessKey: accessKeyId, secretKey: secretAccessKey, sessionToken });
  }
}

/** The configured keys, or else the pod's identity. A missing key must not quietly become the node's own role. */
export function credentialsOf({ s3AccessKey, s3SecretKey, s3Region }: Settings): Partial<ClientOptions> {
  if (s3AccessKey && s3SecretKey) return { accessKey: s3AccessKey, secretKey: s3SecretKey };
  if (!s3AccessKey && !s3SecretKey && identityVariables.some((name) => process.env[name]))
    // The package declares this class twice, once for each module system.
    return { credentialsProvider: new AwsIdentity(s3Region) as unknown as ClientOptions['credentialsProvider'] };
  throw new Error(
    'The object store needs both SAFELIGHT_S3_ACCESS_KEY and SAFELIGHT_S3_SECRET_KEY, or an AWS identity such as IRSA',
  );
}

/** What `credentialsOf` gave, as it is at this moment. */
export async function currentKeys({
  credentialsProvider,
  accessKey,
  secretKey,
}: Partial<ClientOptions>): Promise<{ accessKeyId?: string; secretAccessKey?: string; sessionToken?: string }> {
  const keys = await credentialsProvider?.getCredentials();
  return {
    accessKeyId: keys?.accessKey ?? accessKey,
    secretAccessKey: keys?.secretKey ?? secretKey,
    sessionToken: keys?.sessionToken,
  };
}
